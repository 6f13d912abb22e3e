import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      indent: ['error', 2],
      'max-len': ['error', 120],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      quotes: ['error', 'single', { avoidEscape: true }],
      semi: 'error',
    },
  },
  {
    files: ['**/*.mjs', 'src/js/{api,capture,launcher,matchers}/**/*.js'],
    languageOptions: { globals: globals.node },
  },
  {
    files: ['**/*.jsx'],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    // ESLint does not see that JSX uses a component.
    rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^[A-Z][a-z]' }] },
  },
];
