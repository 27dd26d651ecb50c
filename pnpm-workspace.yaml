packages:
  - apps/*
  - packages/*
  - plugins/*
  - tests/*

# Its binary comes in an optional dependency, so the install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - '@apollo/protobufjs'
  - '@nestjs/core'
