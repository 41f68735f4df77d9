import type { View } from '../../main/model/ipc';

export function kindLabelOf({ kinds }: View, kind: string): string {
  return kinds.find(({ id }) => id === kind)?.label ?? kind;
}
