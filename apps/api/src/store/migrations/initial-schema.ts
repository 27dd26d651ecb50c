import type { MigrationInterface, QueryRunner } from 'typeorm';
import { INITIAL_VIEWS } from './initial-views.js';

export class InitialSchema implements MigrationInterface {
  // TypeORM orders migrations by the timestamp that ends the name.
  readonly name = 'InitialSchema1798156800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE clusters (
        id text PRIMARY KEY,
        connector text NOT NULL,
        pushed boolean NOT NULL,
        -- Those given with an inventory. The configuration's are not stored.
        labels json NOT NULL DEFAULT '{}',
        head_sequence bigint NOT NULL DEFAULT 0,
        head_hash text NOT NULL DEFAULT '',
        head_at timestamptz,
        checkpoint_sequence bigint NOT NULL DEFAULT 0,
        -- The policy that the log last recorded.
        policy_hash text,
        snapshot_hash text,
        observed_at timestamptz,
        error text,
        warnings text[] NOT NULL DEFAULT '{}'
      );

      -- The log of what belongs to no cluster, such as tokens, is kept under the empty id.
      INSERT INTO clusters (id, connector, pushed) VALUES ('', '', false);

      -- Renewed every second, and of no use after a crash of Postgres, so it writes no WAL.
      CREATE UNLOGGED TABLE polls (
        cluster_id text PRIMARY KEY,
        owner uuid,
        renewed_at timestamptz,
        lease_until timestamptz,
        -- Its owner has trouble reading the backend.
        ailing boolean NOT NULL DEFAULT false,
        -- The last read that another replica has asked the owner for, and the last that it has made.
        asked bigint NOT NULL DEFAULT 0,
        answered bigint NOT NULL DEFAULT 0,
        -- Until then, polls also fetch what only plans need.
        survey_until timestamptz
      );

      -- The payload is json, not jsonb, because its exact text is hashed.
      CREATE TABLE log_entries (
        cluster_id text NOT NULL,
        sequence bigint NOT NULL,
        at timestamptz NOT NULL,
        type text NOT NULL,
        actor text NOT NULL,
        payload json NOT NULL,
        hash text NOT NULL,
        -- These two only find an entry, and are not hashed. Ids are UUIDv7, in the order of time.
        id uuid NOT NULL UNIQUE,
        decision_id uuid,
        PRIMARY KEY (cluster_id, sequence)
      );
      -- Searches go cluster by cluster, so that no cluster's size slows a search of another.
      CREATE INDEX log_by_cluster ON log_entries (cluster_id, id);
      CREATE INDEX log_by_type ON log_entries (cluster_id, type, id);
      CREATE INDEX log_by_actor ON log_entries (cluster_id, actor, id);
      CREATE INDEX log_by_decision ON log_entries (decision_id) WHERE decision_id IS NOT NULL;

      CREATE FUNCTION refuse_log_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE EXCEPTION 'log_entries is append-only'; END
      $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON log_entries
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_log_change();

      -- Retention may delete only what an entry that stays has declared cut.
      CREATE FUNCTION refuse_unrecorded_delete() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF EXISTS (
            SELECT FROM (SELECT cluster_id, max(sequence) AS through FROM deleted GROUP BY 1) gone
            WHERE NOT EXISTS (
              SELECT FROM log_entries cut WHERE cut.type = 'history.pruned'
                AND cut.cluster_id = gone.cluster_id AND (cut.payload ->> 'through')::bigint >= gone.through))
          THEN RAISE EXCEPTION 'log_entries is append-only'; END IF;
          RETURN NULL;
        END
      $$;
      CREATE TRIGGER prune_only AFTER DELETE ON log_entries REFERENCING OLD TABLE AS deleted
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_unrecorded_delete();

      -- By the SHA-256 of their text, which is what decisions store.
      CREATE TABLE policies (
        hash text PRIMARY KEY,
        policy json NOT NULL
      );

      CREATE TABLE checkpoints (
        cluster_id text NOT NULL REFERENCES clusters,
        sequence bigint NOT NULL,
        ledger bytea NOT NULL,
        PRIMARY KEY (cluster_id, sequence)
      );

      CREATE TABLE snapshot_chunks (
        cluster_id text NOT NULL REFERENCES clusters,
        hash text NOT NULL,
        data bytea NOT NULL,
        PRIMARY KEY (cluster_id, hash)
      );

      CREATE TABLE snapshots (
        cluster_id text NOT NULL,
        hash text NOT NULL,
        structure_hash text NOT NULL,
        usage_hash text NOT NULL,
        -- While a plan is being made on it.
        pinned_until timestamptz,
        PRIMARY KEY (cluster_id, hash),
        FOREIGN KEY (cluster_id, structure_hash) REFERENCES snapshot_chunks,
        FOREIGN KEY (cluster_id, usage_hash) REFERENCES snapshot_chunks
      );
      CREATE INDEX snapshots_by_structure ON snapshots (cluster_id, structure_hash);
      CREATE INDEX snapshots_by_usage ON snapshots (cluster_id, usage_hash);
      CREATE INDEX snapshots_pinned ON snapshots (cluster_id) WHERE pinned_until IS NOT NULL;

      -- Finds a decision's log entry. Ids are UUIDv7, so their order is that of created_at.
      CREATE TABLE decisions (
        id uuid PRIMARY KEY,
        cluster_id text NOT NULL,
        sequence bigint NOT NULL,
        -- The last entry of the ledger that it was made on.
        based_on bigint NOT NULL,
        created_at timestamptz NOT NULL,
        kind text NOT NULL,
        outcome text NOT NULL,
        strategy text NOT NULL,
        actor text NOT NULL,
        tenant text,
        parent_id uuid,
        idempotency_key text,
        snapshot_hash text NOT NULL,
        payload_length integer NOT NULL,
        -- For a plan: decision.executed or decision.cancelled, whichever came first.
        closed_by text,
        FOREIGN KEY (cluster_id, snapshot_hash) REFERENCES snapshots
      );
      CREATE UNIQUE INDEX decisions_by_key ON decisions (coalesce(tenant, ''), idempotency_key)
        WHERE idempotency_key IS NOT NULL;
      CREATE INDEX decisions_by_snapshot ON decisions (cluster_id, snapshot_hash);
      CREATE INDEX decisions_by_cluster ON decisions (cluster_id, id);
      CREATE INDEX decisions_by_kind ON decisions (cluster_id, kind, id);
      CREATE INDEX decisions_by_outcome ON decisions (cluster_id, outcome, id);
      CREATE INDEX decisions_by_strategy ON decisions (cluster_id, strategy, id);
      CREATE INDEX decisions_by_actor ON decisions (cluster_id, actor, id);
      CREATE INDEX decisions_by_tenant ON decisions (cluster_id, tenant, id) WHERE tenant IS NOT NULL;
      CREATE INDEX decisions_by_parent ON decisions (parent_id, id) WHERE parent_id IS NOT NULL;
      CREATE INDEX plans_by_basis ON decisions (cluster_id, based_on) WHERE kind <> 'PLACE';

      -- The nodes, workloads and pools that each entry is about.
      CREATE TABLE subjects (
        cluster_id text NOT NULL,
        type text NOT NULL,
        subject text NOT NULL,
        entry_id uuid NOT NULL,
        is_decision boolean NOT NULL,
        PRIMARY KEY (cluster_id, type, subject, is_decision, entry_id)
      );
      CREATE INDEX subjects_by_entry ON subjects (entry_id);

      CREATE TABLE reservations (
        id uuid PRIMARY KEY,
        cluster_id text NOT NULL,
        decision_id uuid NOT NULL,
        tenant text,
        status text NOT NULL,
        node_id text NOT NULL,
        workload json NOT NULL,
        disks json NOT NULL,
        workload_id text,
        created_at timestamptz NOT NULL,
        expires_at timestamptz,
        running_since timestamptz,
        overbooked boolean NOT NULL,
        alteration json,
        seen boolean NOT NULL,
        reason text
      );
      CREATE INDEX reservations_by_decision ON reservations (decision_id);
      CREATE INDEX reservations_by_expiry ON reservations (expires_at)
        WHERE status IN ('HELD', 'CONFIRMED');

      CREATE TABLE actions (
        id uuid PRIMARY KEY,
        cluster_id text NOT NULL,
        decision_id uuid NOT NULL,
        position integer NOT NULL,
        kind text NOT NULL,
        status text NOT NULL,
        details json NOT NULL,
        history jsonb NOT NULL,
        -- Its stage, the nodes that it has brought, and the like.
        progress jsonb NOT NULL,
        -- It has ended, and Berth still has to restore, purge or fall back.
        follow_up boolean NOT NULL,
        waiting_for text,
        scheduled_at timestamptz,
        report_by timestamptz,
        requested_at timestamptz,
        handle text,
        lease_owner uuid,
        lease_until timestamptz,
        -- When its cluster's webhook is next to be called about it.
        notify_at timestamptz,
        notify_attempts integer
      );
      CREATE INDEX actions_by_cluster ON actions (cluster_id, decision_id DESC, position);
      CREATE INDEX actions_unfinished ON actions (status, cluster_id)
        WHERE status IN ('QUEUED', 'RUNNING', 'AWAITING_CLIENT');
      CREATE INDEX actions_following_up ON actions (id) WHERE follow_up;
      CREATE INDEX actions_scheduled ON actions (cluster_id, scheduled_at)
        WHERE scheduled_at IS NOT NULL;

      CREATE TABLE schedules (
        cluster_id text NOT NULL REFERENCES clusters,
        kind text NOT NULL,
        claimed_at timestamptz NOT NULL,
        -- While a round runs. If the lease lapses, another replica runs the round again.
        lease_owner uuid,
        lease_until timestamptz,
        streak integer NOT NULL DEFAULT 0,
        -- Averaged use, or each pool's streak.
        memory bytea,
        recommendation_id uuid,
        last_round_at timestamptz,
        last_round text,
        PRIMARY KEY (cluster_id, kind)
      );

      CREATE TABLE backtests (
        id uuid PRIMARY KEY,
        cluster_id text NOT NULL REFERENCES clusters,
        actor text NOT NULL,
        created_at timestamptz NOT NULL,
        strategy json NOT NULL,
        -- The first and the last placement of its period. Null when there is none.
        first_sequence bigint,
        last_sequence bigint,
        period_from timestamptz,
        period_to timestamptz NOT NULL,
        status text NOT NULL,
        done integer NOT NULL DEFAULT 0,
        total integer NOT NULL,
        attempts integer NOT NULL DEFAULT 0,
        lease_until timestamptz,
        result json,
        failure text
      );
      CREATE INDEX backtests_by_cluster ON backtests (cluster_id, id);
      CREATE INDEX backtests_unfinished ON backtests (id) WHERE status IN ('QUEUED', 'RUNNING');

      CREATE TABLE api_tokens (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        secret_hash text NOT NULL UNIQUE,
        role text NOT NULL,
        cluster_ids text[],
        tenant text,
        created_at timestamptz NOT NULL,
        created_by text NOT NULL,
        revoked_at timestamptz,
        revoked_by text
      );
      CREATE UNIQUE INDEX api_tokens_by_name ON api_tokens (name) WHERE revoked_at IS NULL;
    `);
    await runner.query(INITIAL_VIEWS);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Undoing this would erase the history; drop the database instead'),
    );
  }
}
