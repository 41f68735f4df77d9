import type { Failure } from '../mock/wire';

export const BAD_REQUEST: Failure = {
  status: 400,
  code: 'invalid_request_error',
  message: 'The request has too many images.',
};

export const NO_QUOTA: Failure = {
  status: 429,
  code: 'insufficient_quota',
  message: 'You exceeded your current quota, please check your plan and billing details.',
};

export const NO_CREDIT: Failure = {
  status: 402,
  code: 'payment_required',
  message: 'Your credit balance is too low.',
};

export const SERVER_FAULT: Failure = {
  status: 500,
  code: 'api_error',
  message: 'Internal server error',
};

export const RATE_LIMIT: Failure = {
  status: 429,
  code: 'rate_limit_error',
  message: 'Too many requests.',
  retryAfterSeconds: 10,
};
