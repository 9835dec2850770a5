apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  # A job cannot be changed, so it makes way for the next release's.
  ttlSecondsAfterFinished: 60
  template:
    metadata:
      labels: { app.kubernetes.io/name: proctor, app.kubernetes.io/component: migrate }
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      containers:
        - name: migrate
          image: proctor-web
          args: [migrate]
          envFrom:
            - secretRef: { name: proctor }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
