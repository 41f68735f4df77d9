export { DoctorPage } from './doctor-page';
export { StartupSettings } from './startup-settings';
