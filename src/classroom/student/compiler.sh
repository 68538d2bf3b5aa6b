#!/bin/sh
# Stands in front of a compiler of the same name, and adds the sanitizer, the warnings and the probe.
# FILLING is what a local variable holds until it is set: zero, or pattern for junk.
PATH=$PLAIN_PATH
compiler=${0##*/}

takes() {
    "$compiler" -Werror "$@" -E -x c /dev/null >/dev/null 2>&1
}

# An option -w anywhere would silence every warning.
for option; do
    shift
    [ "$option" = -w ] || set -- "$@" "$option"
done

# The dialect goes first, so that a Makefile which names its own has its way.
case "$compiler $* " in
    *"++ "* | *".cpp "* | *".cc "* | *".cxx "*) ;;
    *)
        # shellcheck disable=SC2086 # DIALECT is several options.
        set -- $DIALECT "$@"
        # Only newer compilers know this one, and only they make it an error.
        if takes -Wno-error=return-mismatch; then
            set -- -Wno-error=return-mismatch "$@"
        fi
        ;;
esac

case " $* " in
    *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "* | *" -shared "* | *" --version "*) ;;
    *)
        # The probe differs a little between GCC and Clang, so the one that links it compiles it.
        probe=$WRAPPERS/$compiler.o
        [ -f "$probe" ] || "$compiler" -x c -w -c -fPIC -o "$probe" "$WRAPPERS/probe.c" || exit
        set -- "$@" -x none "$probe" -pthread
        # Newer kernels may load a program just where older sanitizers need room, unless it is fixed.
        [ -d /proc/self ] && set -- "$@" -no-pie
        ;;
esac

# GCC has had this since version 12. Clang before 16 wants to be asked twice.
fill=-ftrivial-auto-var-init=$FILLING
really=-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang
if takes "$fill"; then
    set -- "$@" "$fill"
elif takes "$fill" $really; then
    set -- "$@" "$fill" $really
fi

# Clang would otherwise leave out the step at the top of many loops.
if takes -fsanitize-coverage=trace-pc,no-prune; then
    set -- "$@" -fsanitize-coverage=trace-pc,no-prune
fi

checks=address,bounds,integer-divide-by-zero
exec "$compiler" "$@" -g -O0 -Wall -Wempty-body -Wno-error -fdiagnostics-color=never -fsigned-char \
    -fsanitize=$checks -fsanitize-recover=$checks -fsanitize-coverage=trace-pc
