import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { SearchResolver } from './search.resolver.js';

@Module({ imports: [ClustersModule, DecisionsModule], providers: [SearchResolver] })
export class SearchModule {}
