# Keeps two empty servers waiting. One with people on it is Allocated, so it is never scaled away.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: fray
spec:
  fleetName: fray
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
