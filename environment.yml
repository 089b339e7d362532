name: regression-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # Binder reads ">=" as its own default, which is too old
  - anywidget>=0.9
  - beautifulsoup4>=4.12
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.0
  - pandas>=3.0
  - scipy>=1.14
  - tqdm>=4.66
  - pip
  - pip:
      - -e . # regkit itself, and its readers of spreadsheets and statistical files
