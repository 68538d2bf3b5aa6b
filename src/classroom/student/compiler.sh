#!/bin/sh
# Stands in front of a compiler of the same name, and adds the sanitizer, the warnings and the probe.
PATH=$PLAIN_PATH
compiler=${0##*/}

# An option -w anywhere would silence every warning.
for option; do
    shift
    [ "$option" = -w ] || set -- "$@" "$option"
done

case " $* " in
    *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "* | *" -shared "* | *" --version "*) ;;
    *)
        # The probe differs a little between GCC and Clang, so the one that links it compiles it.
        probe=$WRAPPERS/$compiler.o
        [ -f "$probe" ] || "$compiler" -x c -w -c -fPIC -o "$probe" "$WRAPPERS/probe.c" || exit
        set -- "$@" -x none "$probe" -pthread
        ;;
esac

# This fills each local variable with junk until it is set. GCC has had it since version 12.
junk=-ftrivial-auto-var-init=pattern
if "$compiler" $junk -E -x c /dev/null >/dev/null 2>&1; then
    set -- "$@" $junk
fi

exec "$compiler" "$@" -g -O0 -Wall -Wempty-body -Wno-error -fdiagnostics-color=never \
    -fsanitize=address -fsanitize-recover=address -fsanitize-coverage=trace-pc
