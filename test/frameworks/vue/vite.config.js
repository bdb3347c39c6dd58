import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => /^(lazy|infinite|debounced|throttled|traffic)-/.test(tag);

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
