# Run with: promtool test rules deploy/prometheus/alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: One replica that is down is a warning, and the last one is critical
    interval: 1m
    input_series:
      - series: up{job="berth", instance="a"}
        values: 0x30
      - series: up{job="berth", instance="b"}
        values: 1x20 0x10
    alert_rule_test:
      - { alertname: BerthReplicaDown, eval_time: 9m, exp_alerts: [] }
      - alertname: BerthReplicaDown
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, job: berth, instance: a }
            exp_annotations:
              summary: The replica a of Berth does not answer.
              description: Read its log, and check that it reaches Postgres.
      - { alertname: BerthDown, eval_time: 22m, exp_alerts: [] }
      - alertname: BerthDown
        eval_time: 24m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No replica of Berth answers.
              description: Check the replicas and their Postgres. A scrape also fails when its token has been revoked.

  - name: A cluster is stale only while no replica has a fresh view of it
    interval: 1m
    input_series:
      - series: berth_cluster_up{cluster="prod", instance="a"}
        values: 0x20
      - series: berth_cluster_up{cluster="prod", instance="b"}
        values: 1x9 0x10
    alert_rule_test:
      - { alertname: BerthClusterStale, eval_time: 14m, exp_alerts: [] }
      - alertname: BerthClusterStale
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: prod }
            exp_annotations:
              summary: Berth has no fresh view of prod.
              description: It refuses placements there. Run berth check, or push an inventory.

  - name: A log that went back in time alerts at once, and until an operator resumes
    interval: 1m
    input_series:
      - series: berth_history_lost{cluster="prod", instance="a"}
        values: 0 1 1 0
      - series: berth_history_lost{cluster="prod", instance="b"}
        values: 0 1 1 0
    alert_rule_test:
      - alertname: BerthHistoryLost
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: prod }
            exp_annotations:
              summary: The log of prod went back in time, and its automation is paused.
              description: Run berth status for what was lost. Look at the cluster, and then run berth resume.
      - { alertname: BerthHistoryLost, eval_time: 3m, exp_alerts: [] }

  - name: A finding alerts once however many replicas serve it, and ends when it closes
    interval: 1m
    input_series:
      - series: berth_findings{cluster="prod", code="NODE_OFFLINE", severity="CRITICAL", instance="a"}
        values: 1x5 stale
      - series: berth_findings{cluster="prod", code="NODE_OFFLINE", severity="CRITICAL", instance="b"}
        values: 1x5 stale
      - series: berth_findings{cluster="prod", code="NODE_HOT", severity="WARNING"}
        values: 2x20
      - series: berth_findings{cluster="prod", code="AWAITING_APPROVAL", severity="INFO"}
        values: 1x20
    alert_rule_test:
      - alertname: BerthCriticalFinding
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: prod, code: NODE_OFFLINE }
            exp_annotations:
              summary: prod has the critical finding NODE_OFFLINE.
              description: Run berth status for the cause and the fix.
      - { alertname: BerthCriticalFinding, eval_time: 7m, exp_alerts: [] }
      - { alertname: BerthWarningFinding, eval_time: 14m, exp_alerts: [] }
      - alertname: BerthWarningFinding
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, code: NODE_HOT }
            exp_annotations:
              summary: prod has the finding NODE_HOT.
              description: Run berth status for the cause and the fix.

  - name: The first failure alerts, and a replica's restart does not
    interval: 1m
    input_series:
      - series: berth_action_failures_total{cluster="prod", kind="MIGRATION"}
        values: 0x5 1x20 0x10
      - series: berth_plan_halts_total{cluster="prod"}
        values: 0x5 1x20 0x10
    alert_rule_test:
      - { alertname: BerthActionFailed, eval_time: 5m, exp_alerts: [] }
      - alertname: BerthActionFailed
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, kind: MIGRATION }
            exp_annotations:
              summary: A MIGRATION action failed in prod.
              description: The log has its cause under "An action failed".
      - { alertname: BerthActionFailed, eval_time: 30m, exp_alerts: [] }
      - alertname: BerthPlanHalted
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: prod }
            exp_annotations:
              summary: A plan halted in prod.
              description: A workload may be down. The log has the cause under "A plan halted".
      - { alertname: BerthPlanHalted, eval_time: 30m, exp_alerts: [] }

  - name: Reads must keep failing
    interval: 1m
    input_series:
      - series: berth_backend_read_failures_total{cluster="prod"}
        values: 0+6x30
      - series: berth_backend_read_failures_total{cluster="lab"}
        values: 0x5 3x25
    alert_rule_test:
      - { alertname: BerthBackendReadsFailing, eval_time: 10m, exp_alerts: [] }
      - alertname: BerthBackendReadsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod }
            exp_annotations:
              summary: Berth keeps failing to read the backend of prod.
              description: Run berth check.

  - name: The third failed round of an hour alerts
    interval: 1m
    input_series:
      - series: berth_round_failures_total{cluster="prod", schedule="rebalance"}
        values: 0x60 1x4 2x4 3x4
    alert_rule_test:
      - { alertname: BerthRoundsFailing, eval_time: 69m, exp_alerts: [] }
      - alertname: BerthRoundsFailing
        eval_time: 73m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, schedule: rebalance }
            exp_annotations:
              summary: The rebalance schedule of prod keeps failing.
              description: The log has the cause under "A scheduled round failed".

  - name: A receiver that stays down alerts even at the longest pause, and one that restarts does not
    interval: 1m
    input_series:
      - series: berth_webhook_failures_total{cluster="prod", webhook="chat"}
        values: 0x4 1x4 2x4 3x4 4x4 5x4 6x4
      - series: berth_webhook_failures_total{cluster="prod", webhook="default"}
        values: 0x4 3x30
      - series: berth_webhook_drops_total{cluster="prod", webhook="chat"}
        values: 0x20 40x10
    alert_rule_test:
      - { alertname: BerthWebhookFailing, eval_time: 20m, exp_alerts: [] }
      - alertname: BerthWebhookFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, webhook: chat }
            exp_annotations:
              summary: The webhook chat does not take the messages of prod.
              description: Check the receiver. Messages wait for it for three days.
      - { alertname: BerthWebhookDroppedMessages, eval_time: 20m, exp_alerts: [] }
      - alertname: BerthWebhookDroppedMessages
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, webhook: chat }
            exp_annotations:
              summary: The webhook chat has lost messages of prod.
              description: Mend the receiver, and catch up with berth status and berth history.

  - name: Berth's own failures count, and a client's bad input does not
    interval: 1m
    input_series:
      - series: berth_operation_duration_seconds_count{operation="place", code="OK"}
        values: 0+100x40
      - series: berth_operation_duration_seconds_count{operation="place", code="BAD_USER_INPUT"}
        values: 0+50x40
      - series: berth_operation_duration_seconds_count{operation="place", code="DATABASE_UNAVAILABLE"}
        values: 0x19 0+20x20
    alert_rule_test:
      - { alertname: BerthRequestsFailing, eval_time: 20m, exp_alerts: [] }
      - alertname: BerthRequestsFailing
        eval_time: 38m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Berth fails more than 5% of its requests.
              description: Read its log, and check Postgres.
