import type { Command } from 'commander';
import type { DoctorOptions } from '../doctor';

export function addSetupCommands(program: Command): void {
  program
    .command('doctor')
    .description('check all that Panelight needs, and say how to fix what fails')
    .option('--json', 'as JSON')
    .option('--notify', 'also send a test notification')
    .action(async (options: DoctorOptions) => (await import('../doctor')).doctor(options));
}
