# Goes in the assignment's template as .github/workflows/classroom.yml.
name: Autograding Tests
on: [push, repository_dispatch]
permissions:
  checks: write
  actions: read
  contents: read
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    if: github.actor != 'github-classroom[bot]'
    steps:
      - uses: actions/checkout@v4
      # REFEREE_URL is an organisation variable: the git address of your copy of this project.
      - run: cargo install --locked --git "$REFEREE_URL"
        env:
          REFEREE_URL: ${{ vars.REFEREE_URL }}
      - id: shots
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: Averages 60 shots or fewer
          command: battleship arena --player "run:python3 bot.py" --total-time 240 --max-mean 60
          timeout: 5
          max-score: 10
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          SHOTS_RESULTS: ${{ steps.shots.outputs.result }}
        with:
          runners: shots
