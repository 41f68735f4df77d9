export { keepUnsent } from '../store/unsent';
