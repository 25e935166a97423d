# Needs the image of the Dockerfile in your registry, and:
#   kubectl create secret generic race-redis --from-literal=url=redis://:PASSWORD@HOST
#   kubectl create configmap race-tickets --from-file=tickets.pub
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: race
spec:
  replicas: 4
  template:
    spec:
      ports:
        - name: game # The server asks the sidecar for its --port-name.
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 15
        # The game thread may stall for the product of these two.
        periodSeconds: 5
        failureThreshold: 4
      template:
        spec:
          # The drain's 100 s, and time to close.
          terminationGracePeriodSeconds: 125
          containers:
            - name: race
              image: ghostline-fleet
              args: [server, --bind=0.0.0.0, --port=7777, --drain=100, --key=/tickets/tickets.pub]
              env:
                - name: REDIS_URL
                  valueFrom:
                    secretKeyRef: {name: race-redis, key: url}
              resources:
                requests: {cpu: 250m, memory: 256Mi}
                limits: {memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
              volumeMounts:
                - {name: tickets, mountPath: /tickets, readOnly: true}
          volumes:
            - name: tickets
              configMap: {name: race-tickets}
