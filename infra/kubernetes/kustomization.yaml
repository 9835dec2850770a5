# Postgres, Redis and the Secret named proctor are yours to provide. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: proctor
resources:
  - migrate.yaml
  - web.yaml
  - worker.yaml
  - scaling.yaml
  - network-policies.yaml
images:
  - { name: proctor-web, newName: registry.example.com/proctor-web, newTag: 0.1.0 }
  - { name: proctor-worker, newName: registry.example.com/proctor-worker, newTag: 0.1.0 }
configMapGenerator:
  - name: proctor
    literals:
      - PROCTOR_URL=https://proctor.example.com
      - PROCTOR_TRUSTED_PROXIES=1
      - PROCTOR_SANDBOX_IMAGE=registry.example.com/proctor-sandbox:0.1.0
