from idiometry.cli import main

main()
