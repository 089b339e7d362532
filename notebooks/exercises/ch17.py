"""Confounding and cause."""

import regkit as rk
from regkit.exercise import Choice, Goal, Model, Need, Value, Written

_ROLES = ("confounder", "mediator", "collider")
_ALL_ARROWS = dict.fromkeys(_ROLES, 0.8)

ice_cream = Choice(
    answer="a",
    why="On a hot day more people buy ice cream, and more people swim. So the temperature affects "
    "both variables.",
    hints=[
        "A confounder is a cause of both variables.",
        "For each option, draw its arrows. Do they point away from it, or toward it?",
    ],
    slips={
        "b": "Calls for an ambulance are a result of accidents. They do not sell ice cream.",
        "c": "The profit is a result of the sales. It does not make anyone drown.",
        "d": "The reports are a result of the drownings. A confounder is a cause of both.",
    },
)

floor_alone = Value(
    answer=14.0 - 9.5 * 2.6,
    digits=3,
    code="answer = 14.0 + 9.5 * -2.6",
    why="Higher flats are cheaper on average, because they are smaller. Among flats of the same "
    "area, the higher ones cost more.",
    hints=[
        "Here x is the floor, and z is the area.",
        "How much less area comes with one more floor? How much rent goes with that area?",
    ],
    slips=[
        (14.0 + 9.5 * 2.6, "Keep the sign of d. Higher flats are smaller."),
        (-9.5 * 2.6, "That is the part that comes through the area. Add the floor's own slope."),
        (9.5 - 14.0 * 2.6, "The two slopes are swapped. Multiply d by the slope of the area."),
        (14.0, "That compares flats of the same area. Alone, the slope is different."),
    ],
)

wrong_sign = Goal(
    needs=[
        Need(
            lambda now: not (now["randomize"] or any(now[f"adjust_{role}"] for role in _ROLES)),
            "Turn all the switches off. This study only observes x and y.",
            slip={"adjust_confounder": True},
        ),
        Need(
            lambda now: now["total"] < -0.195,
            "The true effect is {total:.2f}. It must be −0.2 or lower.",
            slip={"direct": 0.1},
        ),
        Need(
            lambda now: now["estimate"] > 0.095,
            "The mean slope is {estimate:.2f}. The bias must be larger than the harm that x does.",
            slip={"direct": -0.8},
        ),
    ],
    code="world.reset().set(direct=-0.3)",
    why="Most studies of this world would report that x helps. Yet raising x would lower y.",
    hints=[
        "The mean slope is the true effect plus the bias.",
        "Keep the confounder strong, and give x a small negative effect.",
    ],
)

to_the_editor = Written(
    answer="The states that spend more also have many more pupils who take the test. That lowers "
    "their mean if, in the other states, mainly the strongest pupils take it. Among states "
    "with the same percentage of takers, a thousand dollars more goes with about 11 more points "
    "(95% interval 5 to 18). This does not prove that money raises scores, because the states "
    "differ in other ways too, but your picture does not show that it lowers them.",
    look_for=[
        "It says how the percentage of takers is linked to both spending and scores.",
        "It says that the slope is positive among states with the same percentage.",
        "It does not claim to have proved that spending raises scores.",
    ],
    hints=[
        "Which pupils take the test in a state where few take it?",
        "Say what happens when we compare similar states, and what we still do not know.",
    ],
)

tomatoes = Value(
    answer=[37, -17],
    code="answer = [4.5 * 12 - 17, -17]",
    why="The fertiliser helps. But someone who adjusted for the leaves would see only the harm to "
    "the roots, and might advise against it.",
    hints=[
        "Draw the diagram. Find the indirect, the direct and the total effect.",
        "The second model compares plants with the same number of leaves. Which part is left?",
    ],
    slips=[
        ([-17, 37], "The order is reversed. The model without the mediator gives the total."),
        ([54, -17], "The first number is only the indirect effect. The total has both parts."),
        ([71, 17], "The harm to the roots takes fruit away, so the direct effect is negative."),
        ([37, 17], "The total is right. The direct effect takes fruit away, so it is negative."),
        ([37, 54], "Adjusting for the leaves removes the part that goes through them."),
    ],
)

spoil_it = Goal(
    needs=[
        Need(
            lambda now: now["randomize"],
            "This is not yet an experiment. Set x at random.",
            slip={"direct": 0},
        ),
        Need(
            lambda now: abs(now["total"]) < 0.005 and now["mediator"] < 0.05,
            "Here x must do nothing to y. Set the direct effect and the mediator's arrows to 0.",
            slip={"randomize": True},
        ),
        Need(
            lambda now: now["estimate"] < -0.295,
            "The mean slope is {estimate:.2f}. Which kind of variable can make an association "
            "where there is no effect? It needs strong arrows, and it must be in the model.",
            slip={"randomize": True, "direct": 0},
        ),
    ],
    code="spoiled.reset().set(randomize=True, direct=0, collider=0.8, adjust_collider=True)",
    why="Setting x at random protects you from confounders. It does not protect you from "
    "adjusting for a result of x and y.",
    hints=[
        "Think of the teacher's praise.",
        "A variable needs both its slider and its switch before it can spoil this slope.",
    ],
)

recover_it = Goal(
    needs=[
        Need(
            lambda now: min(now[role] for role in _ROLES) > 0.55 and not now["randomize"],
            "Set all three kinds of arrow to 0.6 or more, and do not set x at random.",
            slip={"adjust_confounder": True},
        ),
        Need(
            lambda now: now["adjust_confounder"],
            "A cause of both x and y still links them. Which variable has arrows to both?",
            slip=_ALL_ARROWS,
        ),
        Need(
            lambda now: not now["adjust_collider"],
            "You are adjusting for a result of both x and y. That makes a false association.",
            slip=_ALL_ARROWS | {"adjust_confounder": True, "adjust_collider": True},
        ),
        Need(
            lambda now: not now["adjust_mediator"],
            "Your model leaves out a part of the effect of x. We want the total.",
            slip=_ALL_ARROWS | {"adjust_confounder": True, "adjust_mediator": True},
        ),
    ],
    code="full.reset().set(mediator=0.8, collider=0.8, adjust_confounder=True)",
    why="Of the eight possible models, only this one is right for all strengths of the arrows. "
    "With real data there is no dashed line, so the diagram is your only guide.",
    hints=[
        "For each variable, ask whether it is a cause of x or a result of x.",
        "Use the table at the top of this section, one row at a time.",
    ],
)

salt_slope = Value(
    answer=1.8 * 9 / 13,
    digits=3,
    code="answer = 1.8 * 3**2 / (3**2 + 2**2)",
    why="The study finds only about 69% of the true slope. More people would not help, but a more "
    "exact measurement would.",
    hints=[
        "The formula needs variances, and the question gives SDs.",
        "Find what share of the recorded variance comes from the true salt.",
    ],
    slips=[
        (1.8 * 3 / 5, "That uses the SDs. Square them, to get variances."),
        (1.8 * 4 / 13, "That is the part that is lost. The true variance goes on top."),
        (9 / 13, "That is the share that remains. Multiply the true slope by it."),
        (1.8 * 13 / 9, "The fraction is the wrong way up. Errors in x make the line flatter."),
    ],
)

one_more_column = Choice(
    answer="b",
    why="The income comes before the pregnancy, and it could affect both smoking and the baby's "
    "weight. Each of the other three could be a result of smoking.",
    hints=[
        "Put the four variables in order of time, together with the smoking and the birth.",
        "Which of them could smoking during this pregnancy have changed?",
    ],
    slips={
        "a": "Smoking may shorten a pregnancy, and an early baby is lighter. That is a mediator.",
        "c": "Special care may be a result of both smoking and a low weight. That is a collider.",
        "d": "Smoking may change this gain, and the gain includes the baby's own weight.",
    },
)

births_model = Model(
    data=rk.load("births"),
    response="weight",
    needs=[
        Need(
            lambda now: "smoker" in now["predictors"],
            "The question is about smoking. Put `smoker` in the model.",
            slip='answer = rk.lm("weight ~ age + mother_weight", births)',
        ),
        Need(
            lambda now: bool({"age", "mother_weight"} & now["predictors"]),
            "The mothers were not told at random whether to smoke. Which columns describe the "
            "mother herself, and could affect both her smoking and her baby's weight?",
            slip='answer = rk.lm("weight ~ smoker", births)',
        ),
        Need(
            lambda now: len(now["left_out"]) <= 5,
            "You have left out many births. Choosing rows can bias the slope, most of all if you "
            "choose them by the baby's weight. Use the whole table.",
            slip='answer = rk.lm("weight ~ smoker + age", births[births["weight"] > 2500])',
        ),
        Need(
            lambda now: now["se"] != "HAC",
            "HAC standard errors are for rows in order of time or place. These rows are sorted by "
            "the response, so the concern about independence means nothing.",
            slip='answer = rk.lm("weight ~ smoker + age + mother_weight", births, se="HAC")',
        ),
    ],
    code='answer = rk.lm("weight ~ smoker + age + mother_weight", births)',
    why="You adjusted for something that came before this pregnancy. More than one choice can be "
    "defended. See whether the slope of `smoker` changes much under another one.",
    hints=[
        "For each column, ask whether it could be a cause of smoking, or a result of it.",
        "Keep a likely confounder even if its p-value is large. The diagram decides.",
    ],
)

births_report = Written(
    answer="Among mothers of the same age and weight, the smokers' babies were about 270 g lighter "
    "on average (95% interval 60 to 480 g). I adjusted for age and weight because they come before "
    "the pregnancy, and could affect both smoking and the baby. I would not adjust for the length "
    "of the pregnancy, because smoking may act through it. The result agrees with the claim that "
    "smoking lowers birth weight. But this is an observational study from one hospital, and "
    "confounders such as income or diet could explain part of the difference.",
    look_for=[
        "It gives the difference in grams, with its interval.",
        "It gives a reason for each adjustment, from causes and not from p-values.",
        "It names something that it would not adjust for, and says why.",
        "It names a confounder that was not measured, and does not claim a proof.",
    ],
    hints=[
        "The coefficient of `smoker` is a difference between two groups of similar mothers.",
        "In what other ways might smokers differ from other mothers?",
    ],
)
