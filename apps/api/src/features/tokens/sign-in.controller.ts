import { Controller, Get, Header } from '@nestjs/common';
import { Authenticator } from '../../platform/access/authenticator.js';
import { signInSettings } from '../../platform/http/sign-in-settings.js';

/** This route needs no token, since the console reads it in order to get one. */
@Controller()
export class SignInController {
  constructor(private readonly authenticator: Authenticator) {}

  @Get('sign-in.json')
  @Header('cache-control', 'no-store')
  async settings() {
    return { signIn: await signInSettings(this.authenticator) };
  }
}
