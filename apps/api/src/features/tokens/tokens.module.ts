import { Module } from '@nestjs/common';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { TokensResolver } from './tokens.resolver.js';

@Module({
  imports: [ReservationsModule],
  providers: [TokensResolver],
})
export class TokensModule {}
