import { Module } from '@nestjs/common';
import { OwnReplica } from './own-replica.js';
import { ReplicasResolver } from './replicas.resolver.js';

@Module({ providers: [OwnReplica, ReplicasResolver] })
export class ReplicasModule {}
