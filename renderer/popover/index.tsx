import '../shared/theme.css';
import '../shared/controls.css';
import './frame.css';
import './list.css';
import './queue/queue.css';
import './reading/reading.css';
import './sheet.css';
import './acting/acting.css';
import './details/details.css';
import './timeline/timeline.css';
import { mount } from '../shared/mount';
import { Popover } from './popover';

mount(Popover);
