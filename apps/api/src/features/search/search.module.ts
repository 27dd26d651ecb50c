import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { SearchResolver } from './search.resolver.js';

@Module({ imports: [ClustersModule], providers: [SearchResolver] })
export class SearchModule {}
