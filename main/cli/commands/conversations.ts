import type { Command } from 'commander';

export function addConversationCommands(program: Command): void {
  void program;
}
