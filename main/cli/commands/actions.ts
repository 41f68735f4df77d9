import type { Command } from 'commander';

export function addActionCommands(program: Command): void {
  void program;
}
