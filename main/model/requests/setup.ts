import * as z from 'zod';
import type { DoctorReport } from '../setup';

export const SETUP_REQUESTS = {
  runDoctor: z.undefined(),
  testNotification: z.undefined(),
  revealLog: z.undefined(),
};

export interface SetupReplies {
  runDoctor: DoctorReport;
}
