apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef: { name: worker }
  # Workers also follow webhooks and sweep, so without one nothing would reach the queue.
  minReplicaCount: 1
  maxReplicaCount: 50
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # A new worker's caches are empty, so keep a warm one through a lull.
        scaleDown: { stabilizationWindowSeconds: 600 }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring:9090
        # A worker for each step. Every pod reports the whole fleet's figure, hence the max.
        query: sum(max by (state) (proctor_queue_steps{namespace="proctor"}))
        threshold: "1"
        # No figure means that Redis is away, and not that the queue is empty.
        ignoreNullValues: "false"
