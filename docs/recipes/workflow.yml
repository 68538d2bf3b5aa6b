# Goes in the assignment's template as .github/workflows/battleship.yml.
name: Battleship
on: [push, workflow_dispatch]
permissions:
  contents: read
env:
  # Put the address of your own copy of this project here.
  REFEREE_URL: https://example.com/battleship.git
  # For the first assignment, make this: --task game
  TASK: --games 150 --total-time 480
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          path: class/you
          persist-credentials: false
      - name: Install the referee
        run: |
          git clone --depth 1 "$REFEREE_URL" referee
          cargo install --locked --path referee
          bash referee/docs/recipes/fetch_packages.sh
      # The machine is thrown away afterwards, and holds only this student's own work.
      - name: Grade the work
        run: |
          read -ra task <<<"$TASK"
          battleship grade class --out grades --no-sandbox "${task[@]}" || [ -f grades/you/feedback.txt ]
          sed 's/^/    /' grades/you/feedback.txt | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Pass at 80 points or more, counting those so far
        run: |
          points=$(sed -En '2s/^(Score|Points so far): ([0-9.]+) .*/\2/p' grades/you/feedback.txt)
          if [ -z "$points" ]; then
            echo "Your work has no score yet. Mend the cause in the step above, and push again."
            exit 1
          fi
          echo "Points: $points"
          jq --null-input --exit-status "$points >= 80"
