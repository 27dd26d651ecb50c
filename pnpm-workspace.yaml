packages:
  - apps/*
  - compat
  - faults
  - integration
  - packages/*
  - plugins/*

# Its binary comes in an optional dependency, so the install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - '@apollo/protobufjs'
  - '@nestjs/core'
