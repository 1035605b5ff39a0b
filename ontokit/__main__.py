from ontokit.cli import main

main()
