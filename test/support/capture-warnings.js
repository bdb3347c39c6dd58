/** Collects the console's warnings during each test of a suite. */
export function captureWarnings() {
  const warnings = [];
  const { warn } = console;
  beforeEach(() => {
    warnings.length = 0;
    console.warn = (message) => warnings.push(message);
  });
  afterEach(() => (console.warn = warn));
  return warnings;
}
