# Goes in the assignment's template as .github/workflows/battleship.yml. Put the archive for Linux on
# x86-64 in .github/ too, with any rubric.txt, and with fetch_packages.sh if students write Rust.
name: Battleship
on: [push, workflow_dispatch]
permissions:
  contents: read
env:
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
          mkdir referee grades
          given=class/you/.github
          tar -xzf "$given"/battleship-*.tar.gz -C referee --strip-components=1
          if [ -f "$given/rubric.txt" ]; then cp "$given/rubric.txt" grades; fi
          if [ -f "$given/fetch_packages.sh" ]; then bash "$given/fetch_packages.sh"; fi
      # The machine is thrown away afterwards, and holds only this student's own work.
      - name: Grade the work
        run: |
          read -ra task <<<"$TASK"
          referee/battleship grade class --out grades --no-sandbox "${task[@]}" || [ -f grades/you/feedback.txt ]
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
