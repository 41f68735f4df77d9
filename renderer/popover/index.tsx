import '../shared/theme.css';
import './frame.css';
import './list.css';
import { mount } from '../shared/mount';
import { Popover } from './popover';

mount(Popover);
