"""Finds the numbers in a chapter's prose that nothing vouches for.

A number is vouched for if, to the digits given, it is in an output earlier in its section or in
the claim that follows its cell. What is not a result is exempt: mathematics between dollar signs
(where conventions and an exercise's givens go), single digits, years, confidence levels, and the
numbers of chapters and exercises.
"""

import re

from scripts.chapters import is_claim

EXEMPT = re.compile(
    r"<summary>The same in.*?</details>|```.*?```"
    r"|\$\$.*?\$\$|(?<!\\)\$.*?\$|`.*?`|\[[^\]]*\]\([^)]*\)|^#[^\n]*"
    r"|(?:[Cc]hapters?|Exercise) [\d.]+(?:(?:,| and| to) \d+)*"
    r"|\b(?:1[89]|20)\d\d(?![\d.]\d)|(?<![\d.])9[059]%",
    re.DOTALL | re.MULTILINE,
)
NUMBER = re.compile(r"(?<![\w.])([-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(%?)")


def numbers_in(text):
    """Each number's text, its value, and whether it is a percentage."""
    return [
        (digits, float(digits.replace(",", "").replace("−", "-")), bool(percent))
        for digits, percent in NUMBER.findall(text)
    ]


def output_text(cell):
    outputs = cell.get("outputs", [])
    return " ".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs)


def is_supported(digits, value, percent, known):
    half_unit = 0.5001 * 10 ** -len(digits.partition(".")[2])
    # "Falls by 1.06" may quote a negative number, but a minus sign must be in the output too.
    return any(
        abs((other if value < 0 else abs(other)) * scale - value) <= half_unit
        for other in known
        for scale in ([1, 100] if percent else [1])
    )


def unsupported_numbers(cells):
    section, unsupported = "", []
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type == "code":
            section += " " + output_text(cell)
            continue
        claim = following.source if following and is_claim(following) else ""
        for part in re.split(r"(?m)^(?=## )", cell.source):
            if part.startswith("## "):
                section = ""
            known = [value for _, value, _ in numbers_in(f"{section} {claim}")]
            unsupported += [
                f"{digits} in: {part[:60]}"
                for digits, value, percent in numbers_in(EXEMPT.sub(" ", part))
                if len(digits.lstrip("-−")) + percent > 1
                and not is_supported(digits, value, percent, known)
            ]
    return unsupported
