import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { TokensResolver } from './tokens.resolver.js';
import { ApiToken } from '../../store/entities/api-token.entity.js';
import { TokensService } from './tokens.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([ApiToken]), ReservationsModule],
  providers: [TokensService, TokensResolver],
})
export class TokensModule {}
