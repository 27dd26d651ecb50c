# Alert rules for Berth. They expect its replicas to be scraped as the job "berth".
# Every replica serves the same gauges, so the rules take their max. Counters are each replica's own, and are summed.
groups:
  - name: berth
    rules:
      - alert: BerthDown
        expr: absent(up{job="berth"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of Berth answers.
          description: Check the replicas and their Postgres. A scrape also fails when its token has been revoked.

      - alert: BerthReplicaDown
        expr: up{job="berth"} == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The replica {{ $labels.instance }} of Berth does not answer.
          description: Read its log, and check that it reaches Postgres.

      - alert: BerthClusterStale
        expr: max by (cluster) (berth_cluster_up) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Berth has no fresh view of {{ $labels.cluster }}.
          description: It refuses placements there. Run berth check, or push an inventory.

      - alert: BerthHistoryLost
        expr: max by (cluster) (berth_history_lost) == 1
        labels: { severity: critical }
        annotations:
          summary: The log of {{ $labels.cluster }} went back in time, and its automation is paused.
          description: Run berth status for what was lost. Look at the cluster, and then run berth resume.

      - alert: BerthCriticalFinding
        expr: max by (cluster, code) (berth_findings{severity="CRITICAL"}) > 0
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.cluster }} has the critical finding {{ $labels.code }}.'
          description: Run berth status for the cause and the fix.

      - alert: BerthWarningFinding
        expr: max by (cluster, code) (berth_findings{severity="WARNING"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.cluster }} has the finding {{ $labels.code }}.'
          description: Run berth status for the cause and the fix.

      - alert: BerthActionFailed
        expr: sum by (cluster, kind) (increase(berth_action_failures_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A {{ $labels.kind }} action failed in {{ $labels.cluster }}.
          description: The log has its cause under "An action failed".

      - alert: BerthPlanHalted
        expr: sum by (cluster) (increase(berth_plan_halts_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: A plan halted in {{ $labels.cluster }}.
          description: A workload may be down. The log has the cause under "A plan halted".

      - alert: BerthBackendReadsFailing
        expr: sum by (cluster) (increase(berth_backend_read_failures_total[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Berth keeps failing to read the backend of {{ $labels.cluster }}.
          description: Run berth check.

      - alert: BerthRoundsFailing
        # Three rounds or more. increase() extrapolates, so two can count as slightly more than 2.
        expr: sum by (cluster, schedule) (increase(berth_round_failures_total[1h])) > 2.5
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.schedule }} schedule of {{ $labels.cluster }} keeps failing.
          description: The log has the cause under "A scheduled round failed".

      - alert: BerthWebhookFailing
        expr: sum by (cluster, webhook) (increase(berth_webhook_failures_total[10m])) > 0
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: The webhook {{ $labels.webhook }} does not take the messages of {{ $labels.cluster }}.
          description: Check the receiver. Messages wait for it for three days.

      - alert: BerthWebhookDroppedMessages
        expr: sum by (cluster, webhook) (increase(berth_webhook_drops_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: The webhook {{ $labels.webhook }} has lost messages of {{ $labels.cluster }}.
          description: Mend the receiver, and catch up with berth status and berth history.

      - alert: BerthRequestsFailing
        expr: |
          sum(rate(berth_operation_duration_seconds_count{code=~"INTERNAL_SERVER_ERROR|DATABASE_UNAVAILABLE|OVERLOADED"}[5m]))
            / sum(rate(berth_operation_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Berth fails more than 5% of its requests.
          description: Read its log, and check Postgres.
