packages:
  - apps/*
  - packages/*
  - plugins/*
  - tests/*
  - tools/bench

# Its binary comes in an optional dependency, so the install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - '@apollo/protobufjs'
  - '@nestjs/core'

# It parses with TypeScript's JavaScript API, which TypeScript 7 does not have.
packageExtensions:
  dependency-cruiser:
    dependencies:
      typescript: 6.0.3
