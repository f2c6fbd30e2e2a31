# For the repository of a JVM. The variable JVMTCK_REPOSITORY holds the git URL of the kit.
name: conformance
on: [push, pull_request]

permissions:
  contents: read

jobs:
  kit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 25}
      - run: git clone --depth 1 "$KIT" kit
        env:
          KIT: ${{ vars.JVMTCK_REPOSITORY }}
      # The runner's own Maven may be older than 3.10.
      - run: |
          mvn --batch-mode --non-recursive wrapper:wrapper -Dmaven=3.10.3
          ./mvnw --batch-mode -Dmaven.test.skip=true package
        working-directory: kit
      - uses: actions/upload-artifact@v7
        with: {name: kit, path: kit/tck/target/jvmtck.jar}

  shard:
    needs: kit
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 25}
      - uses: actions/download-artifact@v8
        with: {name: kit}
      - run: make  # Whatever builds ./myvm. If that is not reproducible, build it once in an earlier job.
      # Status 1 is a failure of the JVM, which the next job reports.
      - run: >
          java -jar jvmtck.jar run --vm ./myvm --expect known.txt
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --no-report --out results
          || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: results/results.json

  report:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 25}
      - uses: actions/download-artifact@v8
      - run: java -jar kit/jvmtck.jar merge shard-* --out all
      - if: ${{ !cancelled() }}
        run: cat all/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: {name: report, path: all}
