# Eight shards, one for each pod. The image holds JDK 25, /kit/jvmtck.jar and /vm/myvm.
# When the job is complete: java -jar jvmtck.jar merge /results/shard-* --out all
apiVersion: batch/v1
kind: Job
metadata:
  name: jvmtck
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  # Each shard has its own retries, and a retry resumes where the last pod ended.
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: myvm-with-jvmtck
          # Kubernetes counts from 0 and the kit from 1. Status 1 is a failure of the JVM, which
          # merge reports: to run the shard again would not help.
          command:
            - sh
            - -c
            - |
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`
              java -jar /kit/jvmtck.jar run --vm /vm/myvm --shard "$shard/8" \
                --resume --no-report --out "/results/shard-$shard" || [ $? -eq 1 ]
          resources:
            requests: {cpu: "2", memory: 2Gi}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: jvmtck-results # ReadWriteMany
