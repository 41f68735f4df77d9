export type { ProcessSnapshot, ProcessTable } from '../platform/process-table';
