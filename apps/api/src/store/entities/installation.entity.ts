import { Entity, PrimaryColumn } from 'typeorm';

/** Its only row names this database, and every standby and backup of it. */
@Entity('installation')
export class Installation {
  @PrimaryColumn('uuid') id!: string;
}
