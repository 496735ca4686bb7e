#!/usr/bin/env bash
# Tries each way and each trap in docs/migrating.md, against a stand-in for the legacy that finds no boards.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
cd "$scratch"
export LD_LIBRARY_PATH=$scratch:$release
ours=(-I"$top/include" -L"$release" -lnqueens)
prototype='char ***solveNQueens(int n, int *returnSize);'
main='int main(void) { int size; char ***boards = solveNQueens(4, &size); return printf("%d %.4s", size, size ? boards[0][0] : "") < 0; }'
printf '#include <stdio.h>\n%s\n' "$main" >bare.c
printf '#include <stdio.h>\n%s\n%s\n' "$prototype" "$main" | tee caller.cpp >caller.c
echo 'char ***solveNQueens(int n, int *size) { (void)n; *size = 0; return 0; } int isvalidqueen(void) { return 1; }' >old.c
cc -shared -fPIC old.c -o libold.so
cc -c old.c && ar rc libold.a old.o

# refused CAUSE COMMAND...
refused() {
    if "${@:2}" 2>said; then fail "${*:2} succeeded"; fi
    grep -q "$1" said || fail "${*:2} said: $(<said)"
}
prints() {
    "${@:2}" -o program
    expect "$1" ./program
}

refused implicit cc -Werror=implicit-function-declaration bare.c "${ours[@]}"
prints "2 ..Q." cc -include nqueens.h bare.c "${ours[@]}"

prints "0 " cc caller.c -L. -lold
expect "2 ..Q." env LD_PRELOAD="$release/libnqueens.so.0" ./program
prints "2 ..Q." cc caller.c "${ours[@]}" -L. -lold
prints "2 ..Q." cc caller.c "${ours[@]}" libold.a
prints "0 " cc caller.c -L. -lold "${ours[@]}"
prints "0 " cc caller.c old.c "${ours[@]}"
expect "0 " env LD_PRELOAD="$release/libnqueens.so.0" ./program

c++ -shared -fPIC -x c++ old.c -o liboldcpp.so
prints "0 " c++ caller.cpp -L. -loldcpp
expect "2 ..Q." env LD_PRELOAD="$release/libnqueens.so.0" ./program
prints "2 ..Q." c++ caller.cpp "${ours[@]}"
prints "2 ..Q." c++ -include nqueens.h caller.cpp "${ours[@]}"

for helper in isvalidqueen copyboard nqueencore; do
    echo "int $helper(void); int main(void) { return $helper(); }" >helper.c
    refused "undefined.*$helper" cc helper.c "${ours[@]}"
done
