import { Module } from '@nestjs/common';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { SignInController } from './sign-in.controller.js';
import { TokensResolver } from './tokens.resolver.js';

@Module({
  imports: [ReservationsModule],
  controllers: [SignInController],
  providers: [TokensResolver],
})
export class TokensModule {}
