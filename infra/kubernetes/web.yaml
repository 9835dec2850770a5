apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: &labels { app.kubernetes.io/name: proctor, app.kubernetes.io/component: web }
  template:
    metadata:
      labels: *labels
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      initContainers:
        - name: wait-for-migration
          image: proctor-web
          args: [migrate, wait]
          envFrom: &settings
            - configMapRef: { name: proctor }
            - secretRef: { name: proctor }
          securityContext: &locked
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      containers:
        - name: web
          image: proctor-web
          envFrom: *settings
          securityContext: *locked
          ports:
            - { name: http, containerPort: 3000 }
            - { name: monitor, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /live, port: monitor }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /live, port: monitor }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /api/ready, port: http }
            timeoutSeconds: 5
          lifecycle:
            # GitHub does not send a webhook twice, so serve until the ingress has let go.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: { app.kubernetes.io/name: proctor, app.kubernetes.io/component: web }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: proctor, app.kubernetes.io/component: web }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  tls:
    - { hosts: [proctor.example.com], secretName: proctor-tls }
  rules:
    - host: proctor.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: web, port: { name: http } }
