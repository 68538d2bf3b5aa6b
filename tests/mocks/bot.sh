#!/bin/sh
# A bot that fails in the way that $1 names. Otherwise it fires in reading order on 10x10.
fault=$1

squares() {
    for row in 1 2 3 4 5 6 7 8 9 10; do
        for column in A B C D E F G H I J; do echo "$column$row"; done
    done
}

case $fault in
    never-reads) while :; do squares; done ;;
    exits-at-once) exit 0 ;;
    closes-output) exec >&-; exec sleep 600 ;;
    leaves-a-child) sleep 600 >"$2" & ;;
    exits-leaving-a-child) sleep 600 & exit 4 ;;
    stops-its-group) kill -s STOP 0 ;;
    starts-slowly) sleep 1 ;;
    floods-stderr) head -c 300000 /dev/zero >&2 ;;
esac

all=$(squares | tr '\n' ' ')
while read -r word rest; do
    case $word in
        game) left=$all games=$((${games:-0} + 1)) ;;
        seed) seed=$rest ;;
        end)
            case $fault in
                plays-one-game) exit 0 ;;
                says-good-game) echo good game ;;
                stalls-after-a-game) exec sleep 600 ;;
            esac ;;
        place)
            [ "$fault" = tires ] && [ "$games" -gt 30 ] && exec sleep 600
            case $fault in
                overlaps) echo "A1 E A1 S A3 E A4 E A5 E" ;;
                too-few-ships) echo "A1 E" ;;
                diagonal) echo "A1 SE A6 E A7 E A8 E A9 E" ;;
                *) echo "A1 E A2 E A3 E A4 E A5 E" ;;
            esac ;;
        fire)
            case $fault in
                crashes) printf 'the \033[31mboiler burst\n' >&2; exit 3 ;;
                crashes-sometimes) [ $((seed % 3)) = 0 ] && exit 3 ;;
                hangs | leaves-a-child) exec sleep 600 ;;
                no-newline) printf A1; continue ;;
                endless-line) exec tr '\0' x </dev/zero ;;
                off-grid) echo K11; continue ;;
                repeats) echo A1; continue ;;
                babbles) printf '=1+"1"\377\033[2J\n'; continue ;;
                thinks-aloud) echo "game $games: ${left%% *}" >&2 ;;
                dawdles) sleep 0.2 ;;
            esac
            echo "${left%% *}"
            left=${left#* } ;;
    esac
done
