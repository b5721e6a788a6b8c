from colony.launch import main

main()
