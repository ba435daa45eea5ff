# Game servers that share one account service, which runs elsewhere: see docs/public-servers.md.
# Fill in the image, account_url and account_key, and then:
#   kubectl create secret generic fray --from-literal=fleet-secret=THE_SERVICES_OWN
#   kubectl apply -f deploy/agones/
apiVersion: v1
kind: ConfigMap
metadata:
  name: fray
data:
  server.ini: |
    server_name = Fray fleet
    account_url = https://fray.example.org:27615
    account_key = FROM_THE_SERVICES_LOG
    map = generated
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: fray
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27615
          protocol: TCPUDP # One number for both, as the list of servers has one address for each.
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          containers:
            - name: fray-server
              image: registry.example.org/fray-server:0.1.0
              args: [--config, /etc/fray/server.ini]
              env:
                - name: FRAY_FLEET_SECRET
                  valueFrom:
                    secretKeyRef: {name: fray, key: fleet-secret}
              resources:
                requests: {cpu: 200m, memory: 192Mi}
                limits: {memory: 384Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                runAsNonRoot: true
              volumeMounts:
                - {name: config, mountPath: /etc/fray, readOnly: true}
          volumes:
            - name: config
              configMap: {name: fray}
