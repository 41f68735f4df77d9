import '../shared/theme.css';
import '../shared/controls.css';
import './window.css';
import './fields.css';
import './kinds.css';
import './lists.css';
import './doctor.css';
import { mount } from '../shared/mount';
import { Preferences } from './preferences';
import { loadUnsaved } from './unsaved';

mount(Preferences, loadUnsaved());
