# Save as .github/workflows/chatmd.yml in a project that has chat-markdown among its devDependencies.
name: Chat Markdown
on: [pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: npx --no -- chatmd check --format github
