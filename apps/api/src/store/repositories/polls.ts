import { In, LessThan, MoreThanOrEqual, Raw } from 'typeorm';
import { Poll } from '../entities/poll.entity.js';
import { inSeconds, laterThan } from '../postgres/database-time.js';
import type { Session } from '../postgres/session.js';

const SURVEY_SECONDS = 300;

/** Asks the replica that polls the cluster for a read, and returns the request's number. */
export async function requestRead(sql: Session, clusterId: string): Promise<number> {
  const polls = sql.repository(Poll);
  await polls.createQueryBuilder().insert().values({ clusterId }).orIgnore().execute();
  await polls.increment({ clusterId }, 'asked', 1);
  return (await polls.findOneByOrFail({ clusterId })).asked;
}

export function isAnswered(sql: Session, clusterId: string, request: number): Promise<boolean> {
  return sql.repository(Poll).existsBy({ clusterId, answered: MoreThanOrEqual(request) });
}

export function openRequests(sql: Session, clusterIds: readonly string[]): Promise<Poll[]> {
  const asked = Raw((column) => `${column} > answered`);
  return sql.repository(Poll).findBy({ clusterId: In(clusterIds), asked });
}

export async function answerRequests(sql: Session, { clusterId, asked }: Poll): Promise<void> {
  await sql.repository(Poll).update({ clusterId, answered: LessThan(asked) }, { answered: asked });
}

/** Has every read include a survey for a while, so that none replaces a detailed snapshot with a plain one. */
export async function askForSurveys(sql: Session, clusterId: string): Promise<void> {
  await sql
    .repository(Poll)
    .upsert({ clusterId, surveyUntil: inSeconds(SURVEY_SECONDS) }, ['clusterId']);
}

export function wantsSurvey(sql: Session, clusterId: string): Promise<boolean> {
  return sql.repository(Poll).existsBy({ clusterId, surveyUntil: laterThan(0) });
}
