# Goes in the assignment's template as .github/workflows/battleship.yml.
name: Battleship
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          path: class/you
          persist-credentials: false
      # REFEREE_URL is an organisation variable: the git address of your copy of this project.
      - name: Install the referee
        run: cargo install --locked --git "$REFEREE_URL" battleship
        env:
          REFEREE_URL: ${{ vars.REFEREE_URL }}
      - name: Grade the bot
        run: |
          battleship grade class --out grades --games 150 --total-time 540
          sed 's/^/    /' grades/you/feedback.txt | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Pass at 80 points or more
        run: jq --exit-status '.score >= 80' grades/you/results.json
