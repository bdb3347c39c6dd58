import 'sluice-elements';
import type {} from 'sluice-elements/vue';
import App from './App.vue';
import Controls from './Controls.vue';

export const page = (search: string) => (search === '?controls' ? Controls : App);
