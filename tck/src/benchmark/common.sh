# Shared by the benchmarks: the launcher path, a temporary directory, and a timing function.
root=$(cd "$(dirname "$0")/../../.." && pwd)
jvmtck=$root/jvmtck
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# print_median_time TITLE RUNS COMMAND... Exit status 1 only means that a case or class failed.
print_median_time() {
  local title=$1 runs=$2 TIMEFORMAT='%R s wall, %U s user, %S s system'
  shift 2
  for ((run = 0; run < runs; run++)); do
    { time "$@" >"$work/out" 2>&1 || [ $? = 1 ]; } 2>&1
  done | sort -n | sed -n "$((runs / 2 + 1))s|^|$title: |p"
  grep -E '^[0-9,]+ (class|case)' "$work/out" | sed 's/^/  /' || true
}

# compile_program CLASS: compiles a benchmark program onto the class path $programs.
programs=$work/programs:$root/tck/target/jvmtck.jar
compile_program() {
  local sources=$root/tck/src/benchmark/java
  javac -d "$work/programs" -cp "$programs" -sourcepath "$sources:$root/verifier/src/test/java:$root/generators/src/test/java" \
    "$sources/org/jvmtck/tck/benchmark/$1.java"
}
