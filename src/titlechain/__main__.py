from titlechain.cli.app import main

main()
