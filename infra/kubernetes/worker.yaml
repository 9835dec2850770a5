# Both containers are privileged, so workers get nodes of their own. scaling.yaml sets the replicas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: &labels { app.kubernetes.io/name: proctor, app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: *labels
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      automountServiceAccountToken: false
      nodeSelector: { proctor/role: worker }
      tolerations:
        - { key: proctor/role, value: worker, effect: NoSchedule }
      # PROCTOR_DRAIN_SECONDS, and time to hand the step back.
      terminationGracePeriodSeconds: 630
      initContainers:
        # As a sidecar, it starts before the worker and stops only after the worker has drained.
        - name: docker
          image: docker:28-dind
          restartPolicy: Always
          args: [dockerd, --host=unix:///run/engine/docker.sock, --bridge=none, --iptables=false]
          env: &engine
            - { name: DOCKER_HOST, value: unix:///run/engine/docker.sock }
          securityContext: { privileged: true }
          startupProbe:
            exec: { command: [docker, info] }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          resources:
            requests: { cpu: "2", memory: 5Gi, ephemeral-storage: 30Gi }
          volumeMounts:
            - &socket { name: socket, mountPath: /run/engine }
            - { name: images, mountPath: /var/lib/docker }
            - { name: data, mountPath: /var/lib/proctor, mountPropagation: HostToContainer }
        - name: pull-sandbox
          image: docker:28-cli
          command: [docker, pull, $(PROCTOR_SANDBOX_IMAGE)]
          env: *engine
          envFrom:
            - configMapRef: { name: proctor }
          volumeMounts: [*socket]
        - name: wait-for-migration
          image: proctor-worker
          args: [migrate, wait]
          envFrom: &settings
            - configMapRef: { name: proctor }
            - secretRef: { name: proctor }
      containers:
        - name: worker
          image: proctor-worker
          env: *engine
          envFrom: *settings
          securityContext: { privileged: true }
          ports:
            - { name: monitor, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /live, port: monitor }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /live, port: monitor }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /ready, port: monitor }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 3Gi }
          volumeMounts:
            - *socket
            # The engine must find what the worker mounts, under the same path.
            - { name: data, mountPath: /var/lib/proctor, mountPropagation: Bidirectional }
            # Loop devices appear as they are needed.
            - { name: devices, mountPath: /dev }
          terminationMessagePath: /tmp/termination-log
      volumes:
        - { name: socket, emptyDir: {} }
        - { name: images, emptyDir: {} }
        - { name: data, emptyDir: {} }
        - { name: devices, hostPath: { path: /dev, type: Directory } }
