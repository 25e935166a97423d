package garden

import dev.ghostline.Actor
import dev.ghostline.annotation.Client
import dev.ghostline.annotation.NetClass
import dev.ghostline.annotation.Replicated
import dev.ghostline.annotation.Server

@NetClass
abstract class Flower : Actor() {
    val heard = mutableListOf<String>()

    @Replicated(onRep = "onRep_height")
    var height = 1

    @Replicated
    var visitors: List<String> = listOf()

    @Server(reliable = true)
    abstract fun serverWater(litres: Int, gardener: String?)

    @Client(reliable = true)
    abstract fun clientThank(name: String?)

    fun serverWater_Validate(litres: Int, gardener: String?) = litres > 0

    fun serverWater_Implementation(litres: Int, gardener: String?) {
        height += litres
        visitors += "bee"
        clientThank(gardener)
    }

    fun clientThank_Implementation(name: String?) {
        heard += "thanks, $name, from $visitors"
    }

    fun onRep_height(previous: Int) {
        heard += "grew from $previous to $height"
    }
}
