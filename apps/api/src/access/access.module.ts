import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { AccessResolver } from './access.resolver.js';
import { ApiToken } from './api-token.entity.js';
import { Authenticator } from './authenticator.js';
import { RoleGuard } from './role.guard.js';
import { TokensService } from './tokens.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([ApiToken]), ReservationsModule],
  providers: [
    Authenticator,
    TokensService,
    AccessResolver,
    { provide: APP_GUARD, useClass: RoleGuard },
  ],
  exports: [Authenticator],
})
export class AccessModule {}
